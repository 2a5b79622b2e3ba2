tools:
  get_file_info:
    description: Give the sha and size of a file. update_file needs the sha.
