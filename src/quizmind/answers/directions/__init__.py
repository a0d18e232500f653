"""An editor's wording in an answer line: "accept", "or", "until read"."""
