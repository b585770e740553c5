"""The app: address + what the browser has kept → State → screen. Only shell/ knows Streamlit."""
