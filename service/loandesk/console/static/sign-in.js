// A one-time link's secret is in the fragment, which no server, proxy or link previewer is sent.

function useLink() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("link");
  if (!secret) return;
  history.replaceState(null, "", location.pathname);
  const form = document.getElementById("sign-in");
  form.elements.link.value = secret;
  form.submit();
}

addEventListener("hashchange", useLink);
useLink();
