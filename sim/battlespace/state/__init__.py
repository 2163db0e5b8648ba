"""These modules hold a battle as it stands, and turn it into snapshots and back."""
