# Bash completion for kinrender.
# shellcheck shell=bash

_kinrender_options() {
    local scene='--size --fps --duration --seed --set --jobs --quiet --help'
    local frames='--frame --frames --shard'
    local compare='--tolerance --max-pixels --report --junit'
    case $1 in
        check) echo "$scene $frames $compare --update" ;;
        diff) echo "$compare --jobs --quiet --help" ;;
        export) echo "$scene $frames --output --actor --watch" ;;
        sheet) echo "$scene $frames --output --directions --columns --padding --compression --watch" ;;
        plot) echo "$scene $frames --output --watch" ;;
        info) echo "$scene $frames" ;;
        show) echo '--help' ;;
        *) echo "$scene $frames --output --format --compression --poses --watch --stats --version" ;;
    esac
}

_kinrender() {
    local commands='check diff export sheet plot info show'
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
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
        -o:* | --output:* | --poses:* | --report:* | --junit:*) ;;
        -j:* | --jobs:* | --frame:* | --frames:* | --shard:* | --size:* | --fps:* | --duration:* | \
            --seed:* | --set:* | --tolerance:* | --max-pixels:* | --actor:* | --directions:* | \
            --columns:* | --padding:*) return ;;
        *:-*) words=$(_kinrender_options "$command") ;;
        show:*) words=$("${COMP_WORDS[0]}" show 2> /dev/null | awk '{ print $1 }') ;;
        *) [[ $COMP_CWORD == 1 ]] && mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$current") ;;
    esac
    if [[ -n $words ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
    else
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
}

complete -o filenames -F _kinrender kinrender
