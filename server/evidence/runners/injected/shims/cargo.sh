exec "$program" "$@"
