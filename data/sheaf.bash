# Bash completion for sheaf. Commands, options and their values are read from its help.
# shellcheck shell=bash

_sheaf_offer() {
    local word
    while read -r word; do
        [[ $word == "$1"* ]] && COMPREPLY+=("$word")
    done
}

# Prints the value that an option takes, such as DIR or zip|text, if it takes one.
_sheaf_value_of() {
    [[ $1 =~ ^--?[A-Za-z][a-z-]*$ ]] && sed -En "s/^ +(-., )?$1(, --[a-z-]+)? ([^ ]+)  .*/\3/p" <<<"$2"
}

_sheaf() {
    local program=${1/#\~/$HOME} current=$2 previous=$3 command='' help i
    local -a search=()
    COMPREPLY=()
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    for ((i = 1; i < COMP_CWORD; i++)); do
        case ${COMP_WORDS[i]} in
        -M | --modules | --app | --kind | --host | --prefer)
            local option=${COMP_WORDS[i++]}
            [[ ${COMP_WORDS[i]} == = ]] && ((i++))
            ((i < COMP_CWORD)) && search+=("$option" "${COMP_WORDS[i]/#\~/$HOME}")
            ;;
        -* | help) ;;
        *) command=${command:-${COMP_WORDS[i]}} ;;
        esac
    done
    help=$("$program" ${command:+"$command"} --help 2>/dev/null) || return 0

    local wanted typed=$current
    [[ -v COMP_LINE ]] && typed=${COMP_LINE:0:COMP_POINT}
    wanted=$(_sheaf_value_of "$previous" "$help")
    if [[ $wanted == *'|'* ]]; then
        _sheaf_offer "$current" < <(tr '|' '\n' <<<"$wanted")
    elif [[ $wanted == DIR ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$current")
    elif [[ -z $wanted && $current == -* ]]; then
        _sheaf_offer "$current" < <(sed -En 's/^ +(-., )?(--[a-z-]+).*/\2/p' <<<"$help")
    elif [[ -z $wanted && -z $command ]]; then
        _sheaf_offer "$current" < <(sed -En 's/^  ([a-z-]+)  .*/\1/p' <<<"$help")
    elif [[ ($wanted == MODULE || -z $wanted) && $typed =~ ([A-Za-z0-9_]+)@[^\ ]*$ ]]; then
        # The shell may have begun a new word at the "@".
        local name=${BASH_REMATCH[1]} kept=
        [[ $current == *@* ]] && kept=${current%@*}@
        _sheaf_offer "$current" < <("$program" list "${search[@]}" 2>/dev/null |
            sed -En "s|^ *$name ([0-9][^ ]*) .*|$kept\1|p" | sort -u)
    elif [[ $wanted == MODULE || (-z $wanted && ${help%%$'\n'*} == *' MODULE'*) ]]; then
        _sheaf_offer "$current" < <("$program" list "${search[@]}" 2>/dev/null | sed -En 's/^(\w+) [0-9.]+ by .*/\1/p')
    fi
    return 0
}

complete -o default -F _sheaf sheaf
