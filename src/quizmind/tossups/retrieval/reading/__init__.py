"""A language model that reads the nearest past clues, where the other stages are unsure."""
