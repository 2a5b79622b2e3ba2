tools: { create_pull }
