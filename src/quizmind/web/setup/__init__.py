"""Setting up an opponent from the page: fetching or taking files, and training on them."""
