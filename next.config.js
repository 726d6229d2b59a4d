/** @type {import("next").NextConfig} */
module.exports = {
  // The pages are static files; one small Node program serves them beside the socket.
  output: "export",
  trailingSlash: true,
  devIndicators: false,
  // `npm run typecheck` covers the whole source.
  typescript: { ignoreBuildErrors: true },
};
