# A script such as `NODE_OPTIONS=--experimental-vm-modules jest` drops the preload.
case ${NODE_OPTIONS-} in
  *"$capture/"*) ;;
  *) export NODE_OPTIONS="${NODE_OPTIONS:+$NODE_OPTIONS }--require \"$capture/node/preload.cjs\"" ;;
esac
exec "$program" "$@"
