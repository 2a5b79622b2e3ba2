tools: { get_issue }
