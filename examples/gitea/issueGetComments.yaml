tools: { list_comments }
