"""Single words of an answer: their spellings, numbers and roles."""
