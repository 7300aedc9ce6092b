"""Powers as the books print them: their data, and the grammar that reads them."""
