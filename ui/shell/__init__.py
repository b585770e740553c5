"""What every page shares: the way from an action to a screen, the toolbar and its menus."""
