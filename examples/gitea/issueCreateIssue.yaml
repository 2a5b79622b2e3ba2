tools: { create_issue }
