// Astro warns of a missing pages folder unless some route is injected. This one has no addresses.
export const getStaticPaths = () => [];
export const GET = () => new Response(null, { status: 404 });
