"""Comparing and tuning models, with the papers' tables and figures."""
