#!/bin/sh
# A tic-tac-toe engine that takes the first free point, and misbehaves on request.
# usage: stand-in.sh FAULT GAME
# The fault comes in its GAME-th game, and only once in a folder. It leaves its own process id and
# a grandchild's in `pids`, and all that it is told in `heard`.
fault=$1 faulty_game=$2 games=0 taken=
sleep 600 &
echo "$$ $!" >>pids

is_due() {
    [ "$games" = "$faulty_game" ] && [ ! -e struck ] && : >struck
}

while read -r line; do
    printf '%s\n' "$line" >>heard
    case $line in
    uci) printf 'option name Hash type spin default 16 min 1 max 99\r\nuciok\r\n' ;;
    ucinewgame) games=$((games + 1)) ;;
    isready) { [ "$fault" = deaf ] && is_due; } || echo readyok ;;
    position*) taken=$line ;;
    quit) exit ;;
    go*)
        for point in a1 b1 c1 a2 b2 c2 a3 b3 c3; do
            case $taken in *" $point"*) ;; *) break ;; esac
        done
        if [ "$fault" != deaf ] && is_due; then
            case $fault in
            crash) exit 3 ;;
            hang) sleep 600 ;;
            pause) until [ -e go-on ]; do sleep 0.1; done ;;
            flood) yes info string more ;;
            endless-line) cat /dev/zero ;;
            illegal) point=${taken##* } ;;
            resign) point=none ;;
            garbage) point=$(printf '}\033[2J\377"1-0') ;;
            esac
        fi
        echo "info string no bestmove yet, score cp 999"
        echo "info depth 3 score cp -40 pv $point"
        printf 'bestmove %s\n' "$point"
        ;;
    esac
done
# An engine that outstays its input has to be killed.
sleep 600
