tools: { read_file }
