"""SplitSteps. Start it with `splitsteps`, or with `streamlit run app.py`."""

from ui import router

router.run()
