/* Removes a value from each list, and prints the rest. */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static struct node *read_list(int count) {
    struct node *head = NULL, **end = &head;
    for (int i = 0; i < count; i++) {
        *end = calloc(1, sizeof(struct node));
        scanf("%d", &(*end)->value);
        end = &(*end)->next;
    }
    return head;
}

static struct node *without(struct node *head, int value) {
    while (head && head->value == value) head = head->next;
    struct node *at = head;
    while (at->next) {
        if (at->next->value == value) {
            struct node *gone = at->next;
            at->next = gone->next;
            free(gone);
        } else {
            at = at->next;
        }
    }
    return head;
}

int main(void) {
    int count, value;
    while (scanf("%d %d", &count, &value) == 2) {
        printf("left:");
        for (struct node *at = without(read_list(count), value); at; at = at->next)
            printf(" %d", at->value);
        printf("\n");
    }
    return 0;
}
