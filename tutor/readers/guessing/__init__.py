"""Every guess about a file is made here, by small rules. Formats and layouts only do as they are told."""
