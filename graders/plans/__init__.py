"""What each lesson asks of each function, by which a failure is traced to its line."""
