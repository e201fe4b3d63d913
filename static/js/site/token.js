// Logging in from another tab changes the CSRF token, so a page's own may be out of date.

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
