# Bash completion for kinrender.
# shellcheck shell=bash

# Adds what compgen finds with these arguments.
_kinrender_offer() {
    local found
    if found=$(compgen "$@"); then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY <<< "$found"
    fi
}

# Whether the help of a program or command shows that option with a value that is not a path.
_kinrender_takes_no_file() {
    local option=$1
    shift
    "$@" --help 2> /dev/null | awk -v option="$option" '
        { sub(/,/, "") }
        $1 == option || ($2 == option && $1 ~ /^-/) { value = $1 ~ /^--/ ? $2 : $3 }
        END { exit !(value ~ /^[A-Z]/ && value !~ /^(PATH|FILE|DIR|LOG|[A-Z][a-z])/) }'
}

_kinrender() {
    local commands='check diff export sheet plot join info show edit'
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local program=${COMP_WORDS[0]/#\~/$HOME}
    local command='' word words=''
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ -z $command && " $commands " == *" $word "* ]]; then
            command=$word
        fi
    done

    # The shell splits --name=value into three words.
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    COMPREPLY=()
    case $previous:$current in
        --format:*) words='png y4m raw' ;;
        --compression:*) words='fast small' ;;
        --quaternion:*) words='xyzw wxyz' ;;
        -*:[!-]* | -*:) _kinrender_takes_no_file "$previous" "$program" ${command:+"$command"} && return ;;
        *:-*) words=$("$program" ${command:+"$command"} --help 2> /dev/null |
            sed -nE 's/^  (-[a-z],|   ) (--[a-z-]+).*/\2/p') ;;
        show:*) words=$("$program" show 2> /dev/null | awk '{ print $1 }') ;;
        *) [[ $COMP_CWORD == 1 ]] && _kinrender_offer -W "$commands" -- "$current" ;;
    esac
    if [[ -n $words ]]; then
        _kinrender_offer -W "$words" -- "$current"
    else
        _kinrender_offer -f -- "$current"
    fi
}

complete -o filenames -F _kinrender kinrender
