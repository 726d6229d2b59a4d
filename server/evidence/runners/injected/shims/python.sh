# A script such as `PYTHONPATH=src pytest` drops the sitecustomize.
case ${PYTHONPATH-} in
  "$capture/python"*) ;;
  *) export PYTHONPATH="$capture/python${PYTHONPATH:+:$PYTHONPATH}" ;;
esac
exec "$program" "$@"
