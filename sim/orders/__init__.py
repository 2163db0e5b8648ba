"""This package holds the order language: text to order records and back."""
