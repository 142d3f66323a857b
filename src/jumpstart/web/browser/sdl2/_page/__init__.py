"""What joins the stand-in to the page, and runs the game there. No game imports it."""
