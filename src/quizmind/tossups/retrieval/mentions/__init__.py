"""A second look at a question, which weighs all that its nearest past questions mention."""
