"""What a learner has set, as one value; its address; and the trees that it stands for."""
