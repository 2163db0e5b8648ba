"""This package holds the screens that come before a battle."""
