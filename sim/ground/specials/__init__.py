"""This package holds the special rules that read no profile's own figures. Each profile says which of them it takes."""
