// Builds a demo forum's page in the browser, when the forum is set to need scripts.
const app = document.getElementById('app');

function buildPager(pager) {
  for (const [at, url] of JSON.parse(pager.dataset.urls).entries()) {
    const isCurrent = at + 1 === Number(pager.dataset.page);
    const item = document.createElement(isCurrent ? 'strong' : 'a');
    if (!isCurrent) item.href = url;
    item.textContent = at + 1;
    pager.append(item, ' ');
  }
}

async function show(pages) {
  const response = await fetch(`${location.pathname}${location.search ? `${location.search}&` : '?'}_pages=${pages}`);
  const { title, html } = await response.json();
  document.title = title;
  app.innerHTML = html;
  for (const pager of app.querySelectorAll('[data-urls]')) buildPager(pager);
  for (const button of app.querySelectorAll('.load-more')) button.addEventListener('click', () => show(pages + 1));
}

show(1);
