"""Trees and charts as DOT, SVG and PNG."""
