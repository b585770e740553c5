"""A setting is declared once. Its flag, link parameter, keyword and control follow from that."""
