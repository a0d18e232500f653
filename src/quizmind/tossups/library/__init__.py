"""The whole questions that a model was trained on, and the distinct clues in them."""
