// Streamlit takes one script, as text. The others come as its data, and become modules here.

const urls = {};

function urlOf(name, scripts) {
  const linked = () => scripts[name].replace(/from "\.\/([\w-]+)\.js"/g, (_, other) => `from "${urlOf(other, scripts)}"`);
  return (urls[name] ??= URL.createObjectURL(new Blob([linked(), `\n//# sourceURL=${name}.js`], { type: "text/javascript" })));
}

export default function (outer) {
  window.splitsteps ??= {};
  window.splitsteps.loaded ??= import(urlOf("bridge", outer.data.scripts));
  window.splitsteps.loaded.then(({ connect }) => connect(outer));
}
