"""4e creatures: printed stat blocks, and the files of the two official tools."""
