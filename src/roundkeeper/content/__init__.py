"""What users bring and keep: encounter files, parties and the bundled examples."""
