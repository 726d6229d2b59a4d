case " $* " in
  " test "* | " -C"*" test "*) stand_in go "$@" ;;
esac
exec go "$@"
