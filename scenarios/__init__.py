"""Shipped scenarios, designs and order files. Data only; read with importlib.resources."""
