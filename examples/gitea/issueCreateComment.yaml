tools: { add_comment }
