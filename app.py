"""SplitSteps. Start it with `splitsteps`, or with `streamlit run app.py`."""

from ui.shell import router

router.run()
