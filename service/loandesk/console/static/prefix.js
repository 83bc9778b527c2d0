// The path that the service is under, such as "/loans" behind a proxy. It is usually "".
export const prefix = new URL("../..", import.meta.url).pathname.slice(0, -1);
