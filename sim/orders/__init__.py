"""The order language: text to order records and back."""
