"""A client for any MediaWiki: its pages (`client`), and whether a name belongs to a work of fiction (`fiction`)."""
