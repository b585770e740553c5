"""Why two settings, or the books and scikit-learn, give different trees."""
