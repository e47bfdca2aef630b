"""One LightningDataModule a corpus."""
