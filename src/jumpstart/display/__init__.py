"""What people see: the terminal, HTML, and pictures of maps and skins."""
