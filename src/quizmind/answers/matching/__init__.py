"""What somebody said against one form of an answer: what was added, and what was left out."""
