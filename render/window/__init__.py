"""The pygame window. The camera, the timeline and the panels know nothing of any one game."""
