case " $* " in
  " test "* | " t "* | " "[-+]*" test "*) stand_in cargo "$@" ;;
esac
exec cargo "$@"
