"""Looking past questions up, cards to study, and players' histories."""
