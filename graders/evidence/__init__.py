"""What the graders try, and how they tell one mistake from another by what they see."""
