"""Turns the YAML that people write into typed records, and names the line of any mistake."""
