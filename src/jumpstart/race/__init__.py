"""Racing: runs and their verification, the route search, the race window and leaderboards."""
